import type en from "../en/lab";

export default {} satisfies typeof en;
