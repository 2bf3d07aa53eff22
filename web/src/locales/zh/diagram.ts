import type en from "../en/diagram";

export default {} satisfies typeof en;
