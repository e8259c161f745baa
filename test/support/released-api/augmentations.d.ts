// Today's side of test/fixtures/release-1.0.0/types/augmentations.d.ts.
import type { JSX } from 'react';
import type { GlobalComponents } from 'vue';

type OurTags<Tags> = Pick<Tags, keyof Tags & `copilot-${string}`>;

export declare const tags: HTMLElementTagNameMap;
export declare const events: GlobalEventHandlersEventMap;
export declare function reactTags(tags: OurTags<JSX.IntrinsicElements>): void;
export declare const vueTags: GlobalComponents;
