// The core lists the settings and words their choices. A test sees to it that each has a name here.
import type { Control } from "../../engine/commands";
import { say, t } from "../../i18n";
import { settingControls } from "../../state/tree";

const lookUp = (words: Record<string, string>, key: string) => words[key];

export const nameOf = (setting: string) => lookUp(t.settings.names, setting) ?? setting;
export const hintOf = (key: string) => lookUp(t.settings.hints, key);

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
