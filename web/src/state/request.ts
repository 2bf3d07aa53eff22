import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { engine } from "../engine/client";
import type { Commands, Text } from "../engine/commands";
import { EngineError } from "../engine/errors";
import * as en from "../locales/en";
import * as zh from "../locales/zh";

type Name = keyof Commands;
type Arguments<N extends Name> = Commands[N]["args"];
type Reply<N extends Name> = Commands[N]["reply"];

export interface Result<Data> {
  /** The latest answer. While `loading`, it is still the answer to the request before. */
  data?: Data | undefined;
  error?: Text;
  cancelled?: boolean;
  loading: boolean;
}

export const wasCancelled = (error: unknown) => (error as Error | null)?.name === "AbortError";

export function errorText(error: unknown): Text {
  if (error instanceof EngineError) return error.text;
  return { en: en.common.unexpected(String(error)), zh: zh.common.unexpected(String(error)) };
}

const nRetries = signal(0);

/** Ask again for everything on screen, as after a cancel. */
export function retry() {
  nRetries.value += 1;
}

/** Send a request. Once the returned function is called, its answer is never delivered. */
function ask<N extends Name>(name: N, json: string, deliver: (result: Result<Reply<N>>) => void) {
  const request = new AbortController();
  void engine
    .call(name, JSON.parse(json), { signal: request.signal })
    .then(
      (data) => ({ data }),
      (error) => (wasCancelled(error) ? { cancelled: true } : { error: errorText(error) }),
    )
    .then((outcome) => request.signal.aborted || deliver({ ...outcome, loading: false }));
  return () => request.abort();
}

/** A command's answer, asked for anew whenever the arguments differ. `null` asks nothing. */
export function useCommand<N extends Name>(name: N, args: Arguments<N> | null): Result<Reply<N>> {
  const json = args && JSON.stringify(args);
  const key = json && `${nRetries.value} ${name} ${json}`;
  const [answered, setAnswered] = useState<{ key: string; result: Result<Reply<N>> }>();
  useLayoutEffect(() => {
    if (!json || !key) return undefined;
    return ask(name, json, (result) => setAnswered({ key, result }));
  }, [key]);
  if (!key) return { loading: false };
  return answered?.key === key ? answered.result : { data: answered?.result.data, loading: true };
}

/**
 * The same for an answer that several views share. An answer about another `subject` is dropped.
 * A `lasting` one outlives a cancel, so that the controls drawn from it stay.
 */
export function commandSignal<N extends Name>(
  name: N,
  args: () => Arguments<N> | null,
  { subject, lasting = false }: { subject: ReadonlySignal<unknown>; lasting?: boolean },
): ReadonlySignal<Result<Reply<N>>> {
  const json = computed(() => JSON.stringify(args()));
  const result = signal<Result<Reply<N>>>({ loading: false });
  let lastSubject: unknown;
  effect(() => {
    void nRetries.value;
    const data = subject.value === lastSubject ? result.peek().data : undefined;
    const request = json.value;
    lastSubject = subject.value;
    result.value = request === "null" ? { loading: false } : { data, loading: true };
    if (request === "null") return undefined;
    const deliver = (answer: Result<Reply<N>>) => {
      result.value = lasting && answer.cancelled ? { ...answer, data } : answer;
    };
    return untracked(() => ask(name, request, deliver));
  });
  return result;
}
