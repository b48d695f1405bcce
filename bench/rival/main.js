// A client with no interface. The benchmark plays through `window.client`.
import { P2P, generateCredentials } from '@boardgame.io/p2p';
import { Client } from 'boardgame.io/client';
import { FiveDice } from './game.js';

const { match, seat, players, peerOptions } = JSON.parse(decodeURIComponent(location.hash.slice(1)));
const multiplayer = P2P({ isHost: seat === 0, peerOptions });
const client = Client({
  game: FiveDice,
  matchID: match,
  playerID: `${seat}`,
  numPlayers: players,
  credentials: generateCredentials(),
  multiplayer,
  debug: false,
});
client.subscribe((state) => state && (window.readyAt ??= performance.now()));
client.start();
window.client = client;
