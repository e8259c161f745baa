// Today's side of test/fixtures/release-1.0.0/types/augmentations.d.ts.
import type { JSX } from 'react';
import type { GlobalComponents } from 'vue';

type OurTags<Tags> = Pick<Tags, keyof Tags & `copilot-${string}`>;

export declare const tags: HTMLElementTagNameMap;
export declare const events: GlobalEventHandlersEventMap;
// A program uses only some of the tags, so a new one is no loss.
export declare function reactTags(tags: Partial<OurTags<JSX.IntrinsicElements>>): void;
export declare const vueTags: GlobalComponents;
