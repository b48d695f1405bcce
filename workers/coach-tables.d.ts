/** The URL of each rule set's solved values; `scripts/coach-tables.ts` makes them during the build. */
declare module 'virtual:coach-tables' {
  const urls: Record<string, string>;
  export default urls;
}
