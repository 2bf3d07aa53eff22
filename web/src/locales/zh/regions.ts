import type en from "../en/regions";

export default {} satisfies typeof en;
