import type en from "../en/evaluate";

export default {} satisfies typeof en;
