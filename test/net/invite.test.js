import { expect } from 'chai';
import {
  deviceIds,
  doorIds,
  inviteCode,
  inviteUrl,
  newSecret,
  readInvite,
  withoutInvite,
} from '../../src/net/invite.ts';
import { readBroker, readIceServers, withLocalStun } from '../../src/net/route.ts';

const SECRET = 'AAECAwQFBgcICQoLDA0ODw';
const TURN = { urls: ['turn:turn.example.org:3478'], username: 'name', credential: 'word' };

describe('an invite', () => {
  const invite = { secret: SECRET, broker: 'https://peer.example.org/', iceServers: [TURN], slot: 2 };

  it("carries its secret and route in the fragment, and keeps the page's own query and hash", () => {
    for (const page of [
      'https://example.org/',
      'https://example.org/post?p=7#comments',
      'https://example.org/#/post/7',
      'https://example.org/#/post?p=7',
    ]) {
      const url = inviteUrl(page, invite);
      expect(url.split('#')[0]).to.equal(page.split('#')[0]);
      expect(readInvite(url)).to.deep.include(invite);
      expect(withoutInvite(url)).to.equal(page);
    }
  });

  it('of the first release still opens, and leads to the same broker ids', () => {
    expect(
      readInvite(
        'https://example.org/#dicelink=AAECAwQFBgcICQoLDA0ODweyJiIjoiaHR0cHM6Ly9wZWVyLmV4YW1wbGUub3JnLyIsImkiOlt7InVybHMiOlsidHVybjp0dXJuLmV4YW1wbGUub3JnOjM0NzgiXSwidXNlcm5hbWUiOiJuYW1lIiwiY3JlZGVudGlhbCI6IndvcmQifV0sInMiOjJ9f9af',
      ),
    ).to.deep.include(invite);
    expect([doorIds(SECRET)[0], deviceIds(SECRET, 'key')[0]]).to.eql([
      'c82dd60b570e929aec55bda143854080',
      'e534ab26c3c1fa3d807f58dabfb8b76b',
    ]);
  });

  it('survives what chat apps and mailers do to it', () => {
    const url = inviteUrl('https://example.org/', invite);
    for (const pasted of [
      `${url}.`,
      `(${url})`,
      `${url}&utm_source=chat`,
      `${url.slice(0, 50)}\r\n${url.slice(50)}`,
      url.replace('=', '%3D'),
      inviteCode(invite),
    ]) {
      expect(readInvite(pasted)?.secret, pasted).to.equal(SECRET);
    }
  });

  it('is refused wherever it is cut off or mistyped', () => {
    const code = inviteCode(invite);
    for (let at = 0; at < code.length; at++) {
      expect(readInvite(code.slice(0, at))).to.equal(undefined);
      expect(readInvite(code.slice(0, at) + (code[at] === 'a' ? 'b' : 'a') + code.slice(at + 1))).to.equal(undefined);
    }
  });

  it('gives the broker only ids that it accepts', () => {
    for (const id of doorIds(newSecret())) expect(id).to.match(/^[0-9a-f]{32}$/);
  });
});

describe('a route', () => {
  it('reads a broker as people type it', () => {
    expect(
      [' peer.example.org ', 'wss://peer.example.org/x', '192.168.1.5:9000', 'ftp://example.org', 'no broker'].map(
        readBroker,
      ),
    ).to.eql([
      'https://peer.example.org/',
      'https://peer.example.org/x',
      'http://192.168.1.5:9000/',
      undefined,
      undefined,
    ]);
  });

  it('reads ICE servers as JSON or as lines', () => {
    const json = JSON.stringify([TURN]);
    for (const typed of [
      json,
      json.replaceAll('"', "'"),
      json.replaceAll('"', '”'),
      `{"iceServers":${json}}`,
      'turn:turn.example.org:3478 name word',
    ])
      expect(readIceServers(typed)).to.eql([TURN]);
    for (const typed of ['turn:turn.example.org', '[{"urls":"https://example.org"}]', '[null]', '{'])
      expect(readIceServers(typed)).to.equal(undefined);
  });

  it('on a local broker asks no outside STUN server', () => {
    expect(withLocalStun({ broker: 'http://localhost:9000/' }).iceServers).to.eql([{ urls: 'stun:localhost:9000' }]);
  });
});
