import type { CSSResultGroup } from 'lit';
import { markdownStyles } from '../../markdown/styles.js';
import { cardStyles } from '../cards/styles.js';
import { composerStyles } from '../composer/styles.js';
import { groupStyles } from '../groups/styles.js';
import { noticeStyles } from '../notices/styles.js';
import { controlStyles } from '../shared/styles.js';
import { tokenStyles } from '../shared/tokens.js';
import { actionStyles } from '../transcript/action-styles.js';
import { transcriptStyles } from '../transcript/styles.js';
import { layoutStyles } from './layout-styles.js';

/** The styles that every chat needs. An optional feature adds its own when it loads. */
export const chatStyles: CSSResultGroup = [
  tokenStyles,
  layoutStyles,
  controlStyles,
  transcriptStyles,
  actionStyles,
  cardStyles,
  groupStyles,
  noticeStyles,
  composerStyles,
  markdownStyles,
];
