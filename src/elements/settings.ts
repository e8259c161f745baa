import type { MarkdownOptions } from '../markdown/options.js';
import { mediaPolicy } from '../markdown/urls.js';
import { defined } from '../util/json.js';
import { type ChatLabels, defaultLabels, type Labels } from './labels.js';

const DEFAULT_HEADING_LEVEL = 3;

/** The chat's options that change how turns are drawn, as the page gave them. */
export interface DisplayOptions {
  labels?: Labels;
  headingLevel?: number;
  feedback: boolean;
  mediaOrigins?: string;
  math?: 'on' | 'off';
}

/** `DisplayOptions` with their defaults filled in. Views redraw when they are given another object. */
export interface Settings extends MarkdownOptions {
  labels: ChatLabels;
  feedback: boolean;
}

/** Returns a function that resolves options to settings. Equal options give the same object, and so redraw nothing. */
export function settingsResolver(): (options: DisplayOptions) => Settings {
  let latest: { json: string; settings: Settings } | undefined;
  return (options) => {
    const json = JSON.stringify(options);
    if (latest?.json !== json) latest = { json, settings: resolve(options) };
    return latest.settings;
  };
}

function resolve({ labels, headingLevel, feedback, mediaOrigins, math }: DisplayOptions): Settings {
  return {
    labels: { ...defaultLabels, ...defined(labels ?? {}) },
    headingLevel: Math.min(6, Math.max(1, Math.trunc(headingLevel || DEFAULT_HEADING_LEVEL))),
    mayLoad: mediaPolicy(mediaOrigins),
    math,
    feedback,
  };
}
