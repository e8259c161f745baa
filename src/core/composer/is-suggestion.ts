import { isObject } from '../../util/json.js';
import type { Suggestion } from './types.js';

const hasWords = (value: unknown): boolean => typeof value === 'string' && value.trim() !== '';

export const isSuggestion = (value: unknown): value is Suggestion =>
  isObject(value) ? hasWords(value.title) && hasWords(value.message) : hasWords(value);
