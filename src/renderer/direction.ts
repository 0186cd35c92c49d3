const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/u;

/** Less than half, because a Hebrew or Arabic sentence about code has many English words in it. */
const RIGHT_TO_LEFT_SHARE = 0.4;

/** A paragraph's direction, by its words. The browser's `auto` goes by the first letter, which may be a name's. */
export function textDirection(text: string): 'ltr' | 'rtl' {
  if (!RIGHT_TO_LEFT.test(text)) return 'ltr';
  const words = text.split(/\s+/).filter((word) => /\p{L}/u.test(word));
  const share = words.filter((word) => RIGHT_TO_LEFT.test(word)).length / words.length;
  return share >= RIGHT_TO_LEFT_SHARE ? 'rtl' : 'ltr';
}
