import { expect } from 'chai';
import { peerOptions } from '../../src/net/peerjs.ts';
import { deviceIds, doorIds, inviteCode, inviteUrl, newSecret, readInvite } from '../../src/net/invite.ts';
import { withoutInvite } from '../../src/net/invite-address.ts';
import { readBroker, readBrokers, readIceServers, withLocalStun } from '../../src/net/route.ts';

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
      url.replace('#', '%23'),
      url.replace('#', '%2523'),
      url.replace('#', '?'),
      `Come and play: ${url} see you at 8`,
      `_${url}_`,
      `> ${url.slice(0, 50)}\n> ${url.slice(50)}`,
      `${url.slice(0, 50).replace('=', '=3D')}=\r\n${url.slice(50)}`,
      `${url.slice(0, 50)}\u200b\u00ad${url.slice(50)}`,
      `https://filter.example/?url=${encodeURIComponent(url)}&data=7`,
      `${url.slice(0, 50)}… <${url}>`,
    ]) {
      expect(readInvite(pasted)?.secret, pasted).to.equal(SECRET);
    }
  });

  it('with dashes and underscores survives typography and Markdown, and names the LAN server inside a wrapper', () => {
    const odd = { secret: 'AA--Aw_FBgcICQoLDA0ODw', server: 'http://192.168.1.5:8080' };
    const url = inviteUrl(`${odd.server}/`, odd);
    for (const pasted of [
      url.replace('--', '—'),
      url.replace('_', '\\_'),
      `https://f.example/?u=${encodeURIComponent(url)}`,
    ])
      expect(readInvite(pasted), pasted).to.include(odd);
  });

  it('carries spare brokers', () => {
    const spares = ['https://b.example/', 'https://c.example/'];
    expect(readInvite(inviteCode({ ...invite, spares }))).to.deep.include({ ...invite, spares });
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

  it('reads a list of brokers, and takes no two words for one', () => {
    for (const typed of ['a.example b.example', 'a.example,b.example, a.example', '["a.example", "b.example"]'])
      expect(readBrokers(typed)).to.eql({ broker: 'https://a.example/', spares: ['https://b.example/'] });
    for (const typed of ['', 'my broker', 'a.example nonsense', 'a.example:99999', 'a.x b.x c.x d.x e.x'])
      expect(readBrokers(typed), typed).to.equal(undefined);
  });

  it('has no TURN server by default', () => {
    expect(peerOptions({}).config.iceServers.map(({ urls }) => urls.split(':')[0])).to.eql(['stun']);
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
    for (const typed of [
      'turn:turn.example.org',
      '[{"urls":"https://example.org"}]',
      '[null]',
      '{',
      'stun:a.example:99999',
      'stun:a.example:0',
    ])
      expect(readIceServers(typed)).to.equal(undefined);
  });

  it('on a local broker asks no outside STUN server', () => {
    expect(withLocalStun({ broker: 'http://localhost:9000/' }).iceServers).to.eql([{ urls: 'stun:localhost:9000' }]);
  });
});
