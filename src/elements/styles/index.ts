import type { CSSResultGroup } from 'lit';
import { markdownStyles } from '../../markdown/styles.js';
import { baseStyles } from './base.js';
import { composerStyles } from './composer.js';
import { transcriptStyles } from './transcript.js';

export const chatStyles: CSSResultGroup = [baseStyles, transcriptStyles, composerStyles, markdownStyles];
