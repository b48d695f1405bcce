// Where an invite stands in a page's address.

/** What mail and chat leave of `#dicelink=`. */
export const MARKER = /(?:[#&?]|%(?:25)*23)dicelink(?:=|%(?:25)*3D)/i;

export const hasInvite = (href: string): boolean => /#(.*[&?])?dicelink/i.test(href) || MARKER.test(href);

export const withoutInvite = (href: string): string =>
  href
    .replace(new RegExp(`${MARKER.source}[^&#]*(&?)`, 'i'), (found, more) =>
      more && found[0] !== '%' ? found[0] : more,
    )
    .replace(/#$/, '');
