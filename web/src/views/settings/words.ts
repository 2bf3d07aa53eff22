// The core lists the settings and words their choices.
import type { Control } from "../../engine/commands";
import { say } from "../../i18n";
import { settingControls } from "../../state/tree";

function ofChoice(part: "choice_names" | "choice_hints", setting: string, choice: string) {
  const text = settingControls.value.data?.[part][`${setting}.${choice}`];
  return text && say(text);
}

export const choiceHint = (setting: string, choice: string) =>
  ofChoice("choice_hints", setting, choice);

export const choiceName = (setting: string, choice: string) =>
  ofChoice("choice_names", setting, choice) ?? choice;

export const choiceOptions = ({ name, choices }: Control) =>
  choices.map((value) => ({ value, label: choiceName(name, value) }));
