// Every limit on what a peer or a file may send. docs/recovery.md compares them with real play.
export const LIMITS = {
  seats: 8,
  cards: 64,
  /** Devices that ever played at one table. */
  devices: 64,
  /** Newcomers to one lobby. */
  joins: 256,
  /** Entries that a device may log beside the game. Each step of the game earns it one more. */
  chores: 256,
  /** Notes by all devices without a seat, in one lobby and its game. */
  unseatedNotes: 64,
  /** How far one election may raise the term. */
  termStep: 1024,
  watchers: 16,
  /** Brokers beside a table's first. */
  spareBrokers: 3,
  /** Connections that have not yet proved that they hold the invite. */
  strangers: 16,
  entries: 50_000,
  /** The room that a game needs to start: for its moves, and all that its devices may log beside them. */
  gameEntries: 10_000,
  /** Entries in one message. */
  pageEntries: 256,
  messageBytes: 65_536,
  nesting: 8,
  messagesPerSecond: 500,
  /** Beside those: the frames of all tunnels that a full table could lead over one channel. */
  framesPerSecond: 2000,
  nameCharacters: 24,
  chatCharacters: 200,
  codeCharacters: 400,
  recordBytes: 32 * 1024 * 1024,
  /** Objects and arrays in a record, and the values in them. Parsing takes memory for each. */
  recordContainers: 250_000,
  recordValues: 1_200_000,
} as const;
