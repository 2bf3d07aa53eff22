// The core lists the settings; the catalogue words them. A test sees to it that none is missed.
import type { Control } from "../../engine/commands";
import { t } from "../../i18n";

const lookUp = (words: Record<string, string>, key: string) => words[key];

export const nameOf = (setting: string) => lookUp(t.settings.names, setting) ?? setting;
export const hintOf = (key: string) => lookUp(t.settings.hints, key);

export const choiceName = (setting: string, choice: string) =>
  lookUp(t.settings.choices, `${setting}.${choice}`) ?? choice;

export const choiceOptions = ({ name, choices }: Control) =>
  choices.map((value) => ({ value, label: choiceName(name, value) }));
