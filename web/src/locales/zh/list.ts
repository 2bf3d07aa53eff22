import type en from "../en/list";

export default {} satisfies typeof en;
