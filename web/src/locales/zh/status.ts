import type en from "../en/status";

export default {} satisfies typeof en;
