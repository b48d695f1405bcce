// Stops with a plain word on a Node that Vite cannot run on. It is written so that very old ones can read it.
const version = process.versions.node;
const [major, minor] = version.split('.').map(Number);

if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(
    `Dicelink needs Node 20.19 or a later 20, or else 22.12 or later, and this is ${version}. Get one at https://nodejs.org/.`,
  );
  process.exit(1);
}
