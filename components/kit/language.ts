// Translations. @lit/localize has one locale for the page, but each element here may have its own, so that one
// locale is a switch: it answers from the catalogue of whichever element is rendering.
import { configureLocalization, type LocaleModule } from '@lit/localize';

export const LANGUAGES = { en: 'English', de: 'Deutsch', nl: 'Nederlands' };
export type Language = keyof typeof LANGUAGES;
type Templates = LocaleModule['templates'];

const LOADERS = { de: () => import('../locales/de.ts'), nl: () => import('../locales/nl.ts') };
const catalogues: Partial<Record<Language, Templates>> = {};
let current: Language = 'en';

const { setLocale } = configureLocalization({
  sourceLocale: 'en',
  targetLocales: ['switch'],
  loadLocale: async () => ({ templates: new Proxy({}, { get: (_, id: string) => catalogues[current]?.[id] }) }),
});

export const isLoaded = (language: Language): boolean => language === 'en' || !!catalogues[language];

/** A catalogue that cannot be fetched leaves the text in English. */
export async function loadLanguage(language: Language): Promise<void> {
  if (language === 'en') return;
  const [templates] = await Promise.all([
    LOADERS[language]().then(
      ({ templates }): Templates => templates,
      () => ({}),
    ),
    setLocale('switch'),
  ]);
  catalogues[language] = templates;
}

export function speak(language: Language): void {
  current = language;
}

export const spoken = (): Language => current;

export const formatNumber = (value: number, digits = 0): string =>
  value.toLocaleString(current, { minimumFractionDigits: digits, maximumFractionDigits: digits });

export const formatPercent = (share: number, digits = 0): string =>
  share.toLocaleString(current, { style: 'percent', minimumFractionDigits: digits });

export const formatList = (items: readonly string[]): string => new Intl.ListFormat(current).format(items);

export const formatDate = (time: number): string =>
  new Date(time).toLocaleString(current, { dateStyle: 'medium', timeStyle: 'short' });

export function toLanguage(tag: string | null | undefined): Language | undefined {
  const code = /[a-z]+/.exec(tag?.toLowerCase() ?? '')?.[0] ?? '';
  return Object.hasOwn(LANGUAGES, code) ? (code as Language) : undefined;
}

export const languageOfReader = (chosen?: string): Language =>
  [chosen, ...navigator.languages].map(toLanguage).find(Boolean) ?? 'en';

/** The nearest `lang`, across shadow roots, if it is one of ours; else the browser's. */
export function languageAround(element: Element): Language {
  for (let at: Element | undefined = element; at; at = (at.getRootNode() as ShadowRoot).host) {
    const language = toLanguage(at.closest('[lang]')?.getAttribute('lang'));
    if (language) return language;
  }
  return languageOfReader();
}

/** Keeps a name's writing direction from spilling into the sentence around it. */
export const isolate = (name: string): string => (/^[ -\u052f]*$/.test(name) ? name : `\u2068${name}\u2069`);
