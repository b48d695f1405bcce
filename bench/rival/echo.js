// The limit: a guest sends a few bytes, and the host sends them on to every guest.
import { Peer } from 'peerjs';

const { match, seat, peerOptions } = JSON.parse(decodeURIComponent(location.hash.slice(1)));
const peer = new Peer(`${match}-${seat}`, peerOptions);
const guests = [];
peer.on('connection', (guest) => {
  guests.push(guest);
  guest.on('data', (data) => guests.forEach((each) => each.send(data)));
});
peer.on('open', () => {
  if (!seat) return (window.readyAt = performance.now());
  window.host = peer.connect(`${match}-0`, { reliable: true, serialization: 'raw' });
  window.host.on('open', () => (window.readyAt = performance.now()));
});
