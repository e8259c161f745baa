import { createOpenAI } from '@ai-sdk/openai-3';
import { modelSettings } from './shop.js';

/** Version 3 of the provider interface is the newest that every framework here accepts. */
export const model = createOpenAI(modelSettings).chat('scripted');
