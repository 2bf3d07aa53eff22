import type en from "../en/own";

export default {} satisfies typeof en;
