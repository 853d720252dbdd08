import { onClick } from "./dom";
import type { SafeStorage } from "./storage";

/**
 * Joins a row of buttons, whose ids are "name-value", to a setting that all the games of a site share.
 * The first value is the default.
 */
export function setting<Value extends string>(
  storage: SafeStorage,
  name: string,
  values: readonly [Value, ...Value[]],
  apply: (value: Value) => void,
): void {
  const key = `zxgac/${name}`;
  const buttons = values.map((value) =>
    onClick(`${name}-${value}`, () => {
      storage.set(key, value);
      choose(value);
    }),
  );
  function choose(chosen: Value): void {
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", String(values[i] === chosen)));
    apply(chosen);
  }
  choose(values.find((value) => value === storage.get(key)) ?? values[0]);
}
