import type en from "../en/worksheet";

export default {} satisfies typeof en;
