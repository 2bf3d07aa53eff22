import type en from "../en/steps";

export default {} satisfies typeof en;
