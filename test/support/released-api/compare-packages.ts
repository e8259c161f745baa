// Compares the declarations of two packages, export by export.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import ts from 'typescript';
import { TypeComparison } from './type-comparison.js';

/** Declaration files by the name of their entry point. */
export type Entries = Record<string, string>;

/** Exported types of objects that only the package makes. They may gain required members. */
const MADE_BY_THE_PACKAGE = ['ChatEventMap', 'HandlerContext', 'ToolRegistry'];

export function entriesOf(folder: string): Entries {
  const { exports } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const typed = Object.entries<{ types?: string }>(exports).filter(([, target]) => target.types);
  return Object.fromEntries(typed.map(([entry, { types }]) => [entry, resolve(folder, types!)]));
}

/** An export may lead to one member by hundreds of paths, such as each event's `currentTarget`. One is enough. */
function withoutRepeats(losses: string[]): string[] {
  const longestFirst = losses.toSorted((a, b) => b.length - a.length);
  return [...new Map(longestFirst.map((loss) => [/[^.]*: .*/.exec(loss)![0], loss])).values()];
}

/** One line for each name, member or signature of `released` that `later` has lost or narrowed. */
export function findLosses(released: Entries, later: Entries): string[] {
  const program = ts.createProgram([...Object.values(released), ...Object.values(later)], {
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    strict: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  const comparison = new TypeComparison(program);

  // A name that does not resolve becomes `any`, which would pass every comparison.
  const errors = program
    .getSourceFiles()
    .filter(({ fileName }) => !fileName.includes('/node_modules/'))
    .flatMap((file) => program.getSemanticDiagnostics(file))
    .map(
      ({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
    );

  function exportsOf(file: string): Map<string, ts.Symbol> {
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!);
    return new Map(symbols.map((symbol) => [symbol.name, symbol]));
  }

  const targetOf = (symbol: ts.Symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const isValue = (symbol: ts.Symbol) =>
    targetOf(symbol).flags & ts.SymbolFlags.Value &&
    !symbol.declarations?.some(ts.isTypeOnlyExportDeclaration);
  const isType = (symbol: ts.Symbol) => targetOf(symbol).flags & ts.SymbolFlags.Type;

  function compareValues(symbol: ts.Symbol, laterSymbol: ts.Symbol): string[] {
    if (!isValue(symbol)) return [];
    if (!isValue(laterSymbol)) return [': is no longer a value'];
    const typeOf = (each: ts.Symbol) => checker.getTypeOfSymbol(targetOf(each));
    return comparison.losses(typeOf(symbol), typeOf(laterSymbol), 'output');
  }

  /** A value that a program has declared with the type must still fit it. */
  function compareTypes(symbol: ts.Symbol, laterSymbol: ts.Symbol): string[] {
    if (!isType(symbol)) return [];
    if (!isType(laterSymbol)) return [': is no longer a type'];
    const parametersOf = (each: ts.Symbol) =>
      ts.getEffectiveTypeParameterDeclarations(
        targetOf(each).declarations!.at(-1) as ts.InterfaceDeclaration,
      );
    const requiredOf = (each: ts.Symbol) => parametersOf(each).filter((parameter) => !parameter.default);
    if (parametersOf(laterSymbol).length < parametersOf(symbol).length)
      return [': has lost a type parameter'];
    if (requiredOf(laterSymbol).length > requiredOf(symbol).length) return [': needs another type argument'];
    const typeOf = (each: ts.Symbol) => checker.getDeclaredTypeOfSymbol(targetOf(each));
    const use = MADE_BY_THE_PACKAGE.includes(symbol.name) ? 'output' : 'input';
    return comparison.losses(typeOf(symbol), typeOf(laterSymbol), use);
  }

  const losses = Object.entries(released).flatMap(([entry, file]) => {
    if (!later[entry]) return `${entry}: is gone`;
    const laterExports = exportsOf(later[entry]);
    return [...exportsOf(file)].flatMap(([name, symbol]) => {
      const laterSymbol = laterExports.get(name);
      if (!laterSymbol) return `${entry} ${name}: is gone`;
      const found = [...compareValues(symbol, laterSymbol), ...compareTypes(symbol, laterSymbol)];
      return withoutRepeats(found).map((loss) => `${entry} ${name}${loss}`);
    });
  });
  return [...new Set([...errors, ...losses])];
}
