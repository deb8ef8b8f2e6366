/** An expression that calls a self-contained function in a page, with other expressions. */
export function callInPage(code: (...values: never[]) => unknown, ...values: string[]): string {
  // Build tools that keep function names put calls to `__name` into the source.
  return `((__name) => (${code})(${values.join(', ')}))((f) => f)`;
}
