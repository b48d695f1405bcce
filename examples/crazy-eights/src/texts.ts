export const texts = {
  en: {
    blurb: 'Match the colour or the number, and be the first with no cards. Eights are wild.',
    rules: `Everyone gets five cards. In turn, play a card with the colour or the number of the top card. An eight goes on anything, and you name the next colour.
You can always draw one card instead, and then play or pass. With an empty pile you just pass.
A round ends when someone has no cards, or everyone passes at an empty pile. The cards left cost their number, and an eight 20. The fewest points win.`,
    rounds: 'Rounds',
    PLAY: 'Play {card}',
    DRAW: 'Draw a card',
    PASS: 'Pass',
    asks: '{name} plays {card} and asks for {colour}.',
    round: 'Round {round} of {rounds}',
    pile: 'Pile: {pile}',
    follow: 'Next: {colour} or {value}',
    choose: 'Which colour next?',
    hand: 'Your hand',
    none: 'No cards left',
  },
  de: {
    blurb: 'Bediene Farbe oder Zahl und werde deine Karten zuerst los. Achten sind Joker.',
    rules: `Alle bekommen fünf Karten. Reihum legst du eine Karte mit der Farbe oder der Zahl der obersten. Eine Acht passt immer, und du wünschst dir die nächste Farbe.
Du darfst stattdessen immer eine Karte ziehen und dann legen oder passen. Ist der Stapel leer, passt du einfach.
Die Runde endet, wenn jemand keine Karten mehr hat oder alle bei leerem Stapel passen. Übrige Karten kosten ihre Zahl, eine Acht 20. Die wenigsten Punkte gewinnen.`,
    rounds: 'Runden',
    PLAY: '{card} legen',
    DRAW: 'Karte ziehen',
    PASS: 'Passen',
    asks: '{name} legt {card} und wünscht sich {colour}.',
    round: 'Runde {round} von {rounds}',
    pile: 'Stapel: {pile}',
    follow: 'Jetzt: {colour} oder {value}',
    choose: 'Welche Farbe als Nächstes?',
    hand: 'Dein Blatt',
    none: 'Keine Karten mehr',
  },
  nl: {
    blurb: 'Volg de kleur of het getal, en raak als eerste je kaarten kwijt. Achten zijn joker.',
    rules: `Iedereen krijgt vijf kaarten. Om de beurt speel je een kaart met de kleur of het getal van de bovenste. Een acht mag altijd, en jij kiest de volgende kleur.
Je mag in plaats daarvan altijd één kaart pakken, en dan spelen of passen. Is de stapel leeg, dan pas je gewoon.
Een ronde eindigt als iemand geen kaarten meer heeft, of iedereen past bij een lege stapel. Overgebleven kaarten kosten hun getal, een acht 20. De minste punten winnen.`,
    rounds: 'Rondes',
    PLAY: 'Speel {card}',
    DRAW: 'Pak een kaart',
    PASS: 'Pas',
    asks: '{name} speelt {card} en vraagt om {colour}.',
    round: 'Ronde {round} van {rounds}',
    pile: 'Stapel: {pile}',
    follow: 'Nu: {colour} of {value}',
    choose: 'Welke kleur nu?',
    hand: 'Je hand',
    none: 'Geen kaarten meer',
  },
};
