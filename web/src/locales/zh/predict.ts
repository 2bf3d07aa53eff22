import type en from "../en/predict";

export default {} satisfies typeof en;
