// Every limit on what a peer or a file may send. docs/recovery.md compares them with real play.
export const LIMITS = {
  seats: 8,
  /** Devices that ever sat at one table. */
  devices: 64,
  watchers: 16,
  /** Connections that have not yet proved that they hold the invite. */
  strangers: 16,
  entries: 50_000,
  /** Entries in one message. */
  pageEntries: 256,
  messageBytes: 65_536,
  nesting: 8,
  messagesPerSecond: 500,
  nameCharacters: 24,
  chatCharacters: 200,
  recordBytes: 32 * 1024 * 1024,
} as const;
