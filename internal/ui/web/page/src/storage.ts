/** The browser's local storage. What that refuses is kept in memory, until the page is closed. */
export class SafeStorage {
  private readonly unstored = new Map<string, string>();

  constructor(private readonly onRefusal: () => void) {
    const probe = "zxgac/probe";
    this.set(probe, "1");
    this.remove(probe);
  }

  keys(): string[] {
    const stored = attempt(() => Object.keys(localStorage)) ?? [];
    return [...new Set([...stored, ...this.unstored.keys()])];
  }

  /** Returns "" for a key that is not there. */
  get(key: string): string {
    return this.unstored.get(key) ?? attempt(() => localStorage.getItem(key)) ?? "";
  }

  /** Returns whether the browser took it. */
  set(key: string, value: string): boolean {
    try {
      localStorage.setItem(key, value);
      this.unstored.delete(key);
      return true;
    } catch {
      this.unstored.set(key, value);
      this.onRefusal();
      return false;
    }
  }

  remove(key: string): void {
    this.unstored.delete(key);
    attempt(() => localStorage.removeItem(key));
  }
}

/** In a sandboxed frame, even naming localStorage throws. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
