import type en from "../en/rules";

export default {} satisfies typeof en;
