// Finds what a later type has lost, compared with a released one.
//
// Assignability alone does not tell. It lets a method narrow its parameters, lets an optional member vanish,
// and lets anything stand for `any`. So the two types are walked side by side, and tsc judges the leaves.
import ts from 'typescript';

/** A program writes an `input`, so its type may only widen. It reads an `output`, whose type may only narrow. */
export type Use = 'input' | 'output';

const OPPOSITE = { input: 'output', output: 'input' } as const;
/** Unions that the manual says may grow, although programs read them. */
const OPEN_UNIONS = ['ErrorCode', 'WarningCode'];
/** The generic types of some frameworks expand without end. */
const MAX_DEPTH = 14;

const has = (symbol: ts.Symbol | undefined, flags: ts.SymbolFlags) => Boolean(symbol && symbol.flags & flags);
const isAny = (type: ts.Type) => Boolean(type.flags & ts.TypeFlags.Any);
const isOptional = (member: ts.Symbol) => has(member, ts.SymbolFlags.Optional);
const alternativesOf = (type: ts.Type) => (type.isUnion() ? type.types : [type]);
const within = (step: string, losses: string[]) => losses.map((loss) => step + loss);
const shortest = (lists: string[][]) =>
  lists.reduce((best, list) => (list.length < best.length ? list : best));

/** An instance of a generic class or interface. A mapped type, such as `Partial<T>`, is not one. */
function isReference(type: ts.Type): type is ts.TypeReference {
  return Boolean((type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference);
}

/** Within an intersection, a conditional type only adds members, and counts as what its branches share. */
function isStructured(type: ts.Type): boolean {
  if (!type.isIntersection()) return Boolean(type.flags & ts.TypeFlags.Object);
  return type.types.every((part) => isStructured(part) || part.flags & ts.TypeFlags.Conditional);
}

/** Only the package makes instances of its classes, so a program never has to supply their new members. */
function isOurInstance(type: ts.Type): boolean {
  if (type.isIntersection()) return type.types.some(isOurInstance);
  const declaration = type.getSymbol()?.valueDeclaration;
  if (!declaration || !ts.isClassDeclaration(declaration)) return false;
  return !declaration.getSourceFile().fileName.includes('/node_modules/');
}

function isPublic({ valueDeclaration }: ts.Symbol): boolean {
  const flags = valueDeclaration ? ts.getCombinedModifierFlags(valueDeclaration) : 0;
  return !(flags & ts.ModifierFlags.NonPublicAccessibilityModifier);
}

function isReadonly(member: ts.Symbol): boolean {
  if (has(member, ts.SymbolFlags.Accessor)) return !has(member, ts.SymbolFlags.SetAccessor);
  const declaration = member.valueDeclaration;
  return Boolean(declaration && ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Readonly);
}

export class TypeComparison {
  readonly #program: ts.Program;
  readonly #checker: ts.TypeChecker;
  readonly #results = new Map<ts.Type, Map<ts.Type, Partial<Record<Use, string[]>>>>();
  #depth = 0;

  constructor(program: ts.Program) {
    this.#program = program;
    this.#checker = program.getTypeChecker();
  }

  /** Each loss is a path into the type and what happened there, such as `.send(message): no longer takes string`. */
  losses(released: ts.Type, later: ts.Type, use: Use): string[] {
    if (released === later || this.#depth > MAX_DEPTH) return [];
    const byLater = this.#results.get(released) ?? new Map();
    const result = byLater.get(later) ?? {};
    this.#results.set(released, byLater.set(later, result));
    if (!result[use]) {
      result[use] = []; // A type that contains itself meets this entry, and stops there.
      this.#depth++;
      result[use] = this.#compare(this.#erase(released), this.#erase(later), use);
      this.#depth--;
    }
    return result[use];
  }

  /** A type parameter counts as its constraint. What is inferred from it is left to test/types. */
  #erase(type: ts.Type): ts.Type {
    if (!(type.flags & ts.TypeFlags.Instantiable)) return type;
    return this.#checker.getBaseConstraintOfType(type) ?? this.#checker.getUnknownType();
  }

  #compare(released: ts.Type, later: ts.Type, use: Use): string[] {
    if (released === later || isAny(later)) return [];
    if (isAny(released)) {
      return use === 'input' && later.flags & ts.TypeFlags.Unknown ? [] : [': is no longer any'];
    }
    if (OPEN_UNIONS.includes(released.aliasSymbol?.name ?? '')) return this.#unions(released, later, 'input');
    if (released.isUnion() || later.isUnion()) return this.#unions(released, later, use);
    if (released.isIntersection() && later.isIntersection() && !isStructured(released)) {
      // A branded primitive, such as a context's key.
      return released.types.flatMap((part) => shortest(later.types.map((to) => this.losses(part, to, use))));
    }
    if (!isStructured(released) || !isStructured(later)) return this.#leaves(released, later, use);
    return this.#containers(released, later, use) ?? this.#objects(released, later, use);
  }

  #leaves(released: ts.Type, later: ts.Type, use: Use): string[] {
    const [from, to] = use === 'input' ? [released, later] : [later, released];
    return this.#checker.isTypeAssignableTo(from, to) ? [] : [this.#mismatch(from, use)];
  }

  #mismatch(type: ts.Type, use: Use): string {
    return `: ${use === 'input' ? 'no longer takes' : 'may now be'} ${this.#checker.typeToString(type)}`;
  }

  /** Every released input needs a later alternative that takes it, and every later output a released one. */
  #unions(released: ts.Type, later: ts.Type, use: Use): string[] {
    const [givers, takers] = (use === 'input' ? [released, later] : [later, released]).map(alternativesOf);
    // A program ignores what it is given as `void`.
    if (use === 'output' && takers!.some(({ flags }) => flags & ts.TypeFlags.Void)) return [];
    return givers!.flatMap((giver) => {
      if (takers!.includes(giver)) return [];
      const attempt = (taker: ts.Type) =>
        use === 'input' ? this.losses(giver, taker, use) : this.losses(taker, giver, use);
      if (takers!.some((taker) => attempt(taker).length === 0)) return [];
      // The nearest object type says which member is at fault.
      const objects = takers!.filter((taker) => isStructured(giver) && isStructured(taker));
      return objects.length ? shortest(objects.map(attempt)) : [this.#mismatch(giver, use)];
    });
  }

  /** Arrays, promises, events and the like are compared by what they hold. */
  #containers(a: ts.Type, b: ts.Type, use: Use): string[] | undefined {
    const checker = this.#checker;
    if (!isReference(a) || !isReference(b)) return undefined;
    const file = a.getSymbol()?.declarations?.[0]?.getSourceFile();
    const areArrays = checker.isArrayType(a) && checker.isArrayType(b);
    const isBuiltIn = checker.isTupleType(a) || (file && this.#program.isSourceFileDefaultLibrary(file));
    if (!areArrays && !(isBuiltIn && a.target === b.target)) return undefined;

    const giver = use === 'input' ? a : b;
    if (a.target !== b.target && giver.symbol.name === 'ReadonlyArray') return [this.#mismatch(giver, use)];
    const held = checker.getTypeArguments(a).slice(0, a.target.typeParameters?.length ?? 0);
    return held.flatMap((type, i) => this.losses(type, checker.getTypeArguments(b)[i]!, use));
  }

  #objects(released: ts.Type, later: ts.Type, requestedUse: Use): string[] {
    // Vue's templates see a component through these two members of its instance.
    if (released.getProperty('$props')) {
      const compare = (name: string, use: Use) => {
        const member = released.getProperty(name);
        return member ? within(`.${name}`, this.#member(member, later.getProperty(name)!, use)) : [];
      };
      return [...compare('$props', 'input'), ...compare('$slots', 'output')];
    }
    const isInstance = isOurInstance(released);
    const use = isInstance ? 'output' : requestedUse;
    const members = released.getProperties().filter(isPublic);
    const laterMembers = new Map(later.getProperties().map((member) => [member.escapedName, member]));

    const changed = members.flatMap((member) => {
      const laterMember = laterMembers.get(member.escapedName);
      if (!laterMember || !isPublic(laterMember)) return `.${member.name}: is gone`;
      const isSettable = isInstance && !has(member, ts.SymbolFlags.Method) && !isReadonly(member);
      const losses = isSettable
        ? this.#settable(member, laterMember)
        : this.#member(member, laterMember, use);
      return within(`.${member.name}`, losses);
    });
    const demanded = later
      .getProperties()
      .filter((member) => use === 'input' && !isOptional(member))
      .filter(({ escapedName }) => !released.getProperties().some((each) => each.escapedName === escapedName))
      .map((member) => `.${member.name}: is new, and required`);
    return [
      ...changed,
      ...demanded,
      ...this.#index(released, later, use),
      ...this.#calls(released, later, use),
    ];
  }

  #member(released: ts.Symbol, later: ts.Symbol, use: Use): string[] {
    if (use === 'input' && isOptional(released) && !isOptional(later)) return [': is now required'];
    return this.losses(this.#checker.getTypeOfSymbol(released), this.#checker.getTypeOfSymbol(later), use);
  }

  /** A plain field gives back what the program has set, so it may widen. An accessor is an output as well. */
  #settable(released: ts.Symbol, later: ts.Symbol): string[] {
    if (released === later) return [];
    if (isReadonly(later)) return [': can no longer be set'];
    const written = this.losses(this.#writtenType(released), this.#writtenType(later), 'input');
    const read = has(released, ts.SymbolFlags.Accessor) ? this.#member(released, later, 'output') : [];
    return [...written, ...read];
  }

  #writtenType(member: ts.Symbol): ts.Type {
    const value = member.declarations?.find(ts.isSetAccessorDeclaration)?.parameters[0];
    return value ? this.#checker.getTypeAtLocation(value) : this.#checker.getTypeOfSymbol(member);
  }

  #index(released: ts.Type, later: ts.Type, use: Use): string[] {
    const [values, laterValues] = [released.getStringIndexType(), later.getStringIndexType()];
    if (!values) return [];
    return within('[key]', laterValues ? this.losses(values, laterValues, use) : [': is gone']);
  }

  /** Each released overload needs a later one that serves its callers. */
  #calls(released: ts.Type, later: ts.Type, use: Use): string[] {
    return [ts.SignatureKind.Call, ts.SignatureKind.Construct].flatMap((kind) => {
      const overloads = this.#checker.getSignaturesOfType(later, kind);
      return this.#checker.getSignaturesOfType(released, kind).flatMap((signature) => {
        if (overloads.length === 0) return ': can no longer be called';
        return shortest(overloads.map((overload) => this.#signatures(signature, overload, use)));
      });
    });
  }

  #signatures(released: ts.Signature, later: ts.Signature, use: Use): string[] {
    const changed = released.parameters.flatMap((parameter, i) => {
      const laterParameter = later.parameters[i];
      if (!laterParameter) return `(${parameter.name}): is gone`;
      const [type, laterType] = [parameter, laterParameter].map((each) =>
        this.#checker.getTypeOfSymbol(each),
      );
      return within(`(${parameter.name})`, this.losses(type!, laterType!, OPPOSITE[use]));
    });
    // A program's own callback may ignore a new parameter, but its calls cannot leave one out.
    const demanded = later.parameters
      .slice(released.parameters.length)
      .filter((parameter) => use === 'output' && this.#isRequired(parameter))
      .map((parameter) => `(${parameter.name}): is new, and required`);
    const ignoresResult = (use === 'output' ? released : later).getReturnType().flags & ts.TypeFlags.Void;
    const result = ignoresResult ? [] : this.losses(released.getReturnType(), later.getReturnType(), use);
    return [...changed, ...demanded, ...within('()', result)];
  }

  #isRequired(parameter: ts.Symbol): boolean {
    const declaration = parameter.valueDeclaration as ts.ParameterDeclaration;
    return !declaration.dotDotDotToken && !this.#checker.isOptionalParameter(declaration);
  }
}
