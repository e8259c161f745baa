import { DataModel } from '@a2ui/web_core/v0_9';
import { html, nothing } from 'lit';
import { isObject } from '../../../util/json.js';
import type { ComponentHost } from './types.js';

export interface FieldProblems {
  /** The messages of the field's `checks` that fail. */
  validationErrors?: string[];
  /** Why the value breaks `validationRegexp`, `min` or `max`. Unlike a check, this holds back an action. */
  constraintError?: string;
}

export const inputOf = (event: Event): HTMLInputElement => event.target as HTMLInputElement;

/** A problem is shown only once the field has been visited, so that an empty form does not open full of errors. */
export function visibleProblem(problems: FieldProblems, node: ComponentHost): string | undefined {
  if (!node.state.touched) return undefined;
  return problems.validationErrors?.[0] ?? problems.constraintError;
}

/** Returns the absolute data paths that a part of a component's definition is bound to. */
export function boundPaths(definition: unknown, node: ComponentHost): string[] {
  if (typeof definition !== 'object' || definition === null) return [];
  if (isObject(definition) && typeof definition.path === 'string') {
    return [DataModel.resolvePath(definition.path, node.context.dataContext.path)];
  }
  return Object.values(definition).flatMap((value) => boundPaths(value, node));
}

/** Wraps a control with the line that shows its problem. A button finds broken constraints by `data-constraint-error`. */
export function renderField(problems: FieldProblems, node: ComponentHost, control: unknown): unknown {
  const markTouched = (): void => {
    if (!node.state.touched) node.setState({ touched: true });
  };
  return html`<div
      data-constraint-error=${problems.constraintError ?? nothing}
      @change=${markTouched}
      @focusout=${markTouched}
    >
      ${control}
    </div>
    <div class="problem" aria-live="polite">${visibleProblem(problems, node)}</div>`;
}
