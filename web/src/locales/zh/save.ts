import type en from "../en/save";

export default {} satisfies typeof en;
