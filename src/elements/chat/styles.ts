import type { CSSResultGroup } from 'lit';
import { markdownStyles } from '../../markdown/styles.js';
import { baseStyles } from './base-styles.js';
import { composerStyles } from '../composer/styles.js';
import { transcriptStyles } from '../transcript/styles.js';

export const chatStyles: CSSResultGroup = [baseStyles, transcriptStyles, composerStyles, markdownStyles];
