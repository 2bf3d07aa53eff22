import type en from "../en/working";

export default {} satisfies typeof en;
