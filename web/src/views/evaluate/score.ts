import { signal } from "@preact/signals";
import type { Classification, Score, SecondFile } from "../../engine/commands";
import { formatNumber, formatPercent, t } from "../../i18n";
import { project } from "../../state/project";

export type ClassProps = Classification & { kind: Score["kind"] };

export const formatDefined = (value: number | null) => (value === null ? "–" : formatNumber(value));

export const formatScore = (score: Score, value = score.value) =>
  score.metric === "accuracy" ? formatPercent(value) : formatNumber(value);

/** Such as "Cross-validated accuracy". No score is shown without it. */
export const scoreName = ({ kind, metric }: Score) =>
  t.evaluate.scoreName(t.evaluate.kinds[kind], t.evaluate.metrics[metric]);

/** A file to score in place of held-out rows. It has no part in the tree, nor in the project. */
export const testFile = signal<(SecondFile & { handiwork: string }) | null>(null);

/** What the user has set by hand, and could go on to fit to a score that they have seen. */
export const handiwork = () => JSON.stringify([project.value.edits, project.value.settings.alpha]);

export const changedSinceTest = () =>
  testFile.value !== null && testFile.value.handiwork !== handiwork();

/** The arguments that every command about scores takes. */
export const scored = () => ({ project: project.value, test: testFile.value?.file ?? null });
