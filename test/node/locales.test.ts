import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { defaultLabels } from '../../src/elements/labels.js';
import { ENGLISH as generativeLabels } from '../../src/generative/labels.js';
import { formatLabel, type PluralLabel } from '../../src/locales/format.js';
import { describeProblem, type ErrorLabels } from '../../src/locales/problems.js';
import { loadingTranslation, type Translation, translationFor } from '../../src/locales/translations.js';

const FOLDER = new URL('../../src/locales/', import.meta.url);
const SHIPPED = readdirSync(FOLDER).flatMap((file) => /^([a-z]{2}(-[A-Z]{2})?)\.ts$/.exec(file)?.[1] ?? []);

/** Errors have no English labels. These are the placeholders that a translation of each has. */
const errorLabels: ErrorLabels = {
  errorNetwork: '',
  errorHttp: '{status}',
  errorSetup: '',
  errorAgent: '{message}',
  errorIncomplete: '',
  errorTooLarge: '',
  errorStorage: '',
  errorOther: '',
};
const english: Translation = { ...defaultLabels, ...generativeLabels, ...errorLabels };

const formsOf = (label: string | PluralLabel) => (typeof label === 'string' ? { other: label } : label);
const placeholdersOf = (text: string) => (text.match(/\{\w*\}/g) ?? []).sort();

async function load(locale: string) {
  translationFor(locale, () => {});
  await loadingTranslation(locale);
  return { ...translationFor(locale, () => {}) } as Translation;
}

/** The whole numbers below 1,000, by the plural category that a language puts them in. */
function countsByCategory(locale: string) {
  const rules = new Intl.PluralRules(locale);
  const counts = new Map<string, number[]>();
  for (let count = 0; count < 1000; count++) {
    counts.set(rules.select(count), [...(counts.get(rules.select(count)) ?? []), count]);
  }
  return counts;
}

describe('translations', () => {
  it('are those that the manual lists', () => {
    const manual = readFileSync(new URL('../../docs/languages.md', import.meta.url), 'utf8');
    const listed = [...manual.matchAll(/^\| `([a-z]{2}(?:-[A-Z]{2})?)` /gm)].map(([, tag]) => tag);
    assert.deepEqual(listed.sort(), SHIPPED.toSorted());
  });

  for (const locale of SHIPPED) {
    it(`${locale} has every label, with its placeholders and plural forms`, async () => {
      const translation = await load(locale);
      assert.deepEqual(Object.keys(translation).sort(), Object.keys(english).sort());
      assert.match(readFileSync(new URL(`${locale}.ts`, FOLDER), 'utf8'), /^\/\/ .*Model-translated/);

      const categories = countsByCategory(locale);
      for (const [key, label] of Object.entries(translation)) {
        const expected = placeholdersOf(formsOf(english[key]!).other);
        for (const [category, text] of Object.entries(formsOf(label))) {
          assert.ok(text.trim(), `${key} is empty`);
          // A form for exactly one number may spell that number out.
          const spellsNumber = categories.get(category)?.length === 1 && !placeholdersOf(text).length;
          if (!spellsNumber) assert.deepEqual(placeholdersOf(text), expected, `${key}, ${category}`);
        }
        if (typeof label === 'string') continue;
        assert.notEqual(typeof english[key], 'string', `${key} is not shown with a number`);
        for (const category of categories.keys()) assert.ok(category in label, `${key} lacks "${category}"`);
      }
    });
  }

  it('serve every region of their language', async () => {
    assert.deepEqual(await load('pt-PT'), await load('pt-BR'));
    assert.equal((await load('zh')).send, '发送');
  });
});

describe('labels with numbers', () => {
  it("take the plural form and the digit grouping of the labels' locale", async () => {
    const labels = { groupCalls: (await load('pl')).groupCalls!, locale: 'pl' };
    assert.deepEqual(
      [1, 2, 5, 22, 12_000].map((count) => formatLabel(labels, 'groupCalls', { count })),
      [
        '1 wywołanie narzędzia',
        '2 wywołania narzędzi',
        '5 wywołań narzędzi',
        '22 wywołania narzędzi',
        '12\u00a0000 wywołań narzędzi',
      ],
    );
  });

  it('keep every decimal, and leave what is inside a value alone', () => {
    const labels = { label: '{name} {limit} {constructor}', locale: 'de' };
    assert.equal(
      formatLabel(labels, 'label', { name: '{limit}$&', limit: 0.0001 }),
      '{limit}$& 0,0001 {constructor}',
    );
  });
});

describe('errors', () => {
  it("keep an agent's own words, and have a label for any other code", async () => {
    const labels = await load('ja');
    assert.equal(
      describeProblem({ code: 'run-failed', message: '混雑中' }, labels),
      'アシスタントからの報告：混雑中',
    );
    assert.equal(describeProblem({ code: 'request-failed', message: 'Oops' }, labels), labels.errorOther);
  });
});
