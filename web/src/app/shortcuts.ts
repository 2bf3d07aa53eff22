import { redo, undo } from "../state/project";

const HAS_OWN_UNDO = "textarea, dialog, input:not([type=checkbox], [type=radio], [type=range])";

export function undoByKeyboard(event: KeyboardEvent) {
  const key = event.key?.toLowerCase(); // autofill sends events without a key
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  if (event.target instanceof Element && event.target.closest(HAS_OWN_UNDO)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}
