import { useEffect, useMemo, useState } from 'react';
import { useColorScheme } from 'react-native';
import { defaultLabels } from '../../../elements/labels.js';
import { canonicalLocale, type Translation, translationFor } from '../../../locales/translations.js';
import { mediaPolicy } from '../../../markdown/parse/index.js';
import { defined } from '../../../util/json.js';
import { useConversation } from '../../react/context.js';
import { useLatest } from '../../react/use-registration.js';
import { ChatCommands } from './commands.js';
import type { ChatContextValue } from './context.js';
import type { CopilotChatProps } from './props.js';
import { THEMES } from './theme.js';

/** A locale's translation, once it has loaded. */
function useTranslation(locale: string | undefined): Translation | undefined {
  const [translation, setTranslation] = useState(() => translationFor(locale, () => {}));
  useEffect(() => {
    let isCurrent = true;
    function read(): void {
      if (isCurrent) setTranslation(translationFor(locale, read));
    }
    read();
    return () => {
      isCurrent = false;
    };
  }, [locale]);
  return translation;
}

/** Fills in the defaults of the chat's props. Props are compared by value, as hosts write them inline. */
export function useChatContext(props: CopilotChatProps): ChatContextValue {
  const conversation = useConversation('CopilotChat', props.agentId);
  const latest = useLatest(props);
  const commands = useMemo(() => new ChatCommands(conversation, () => latest.current), [conversation]);

  const systemScheme = useColorScheme();
  const scheme = (props.colorScheme ?? systemScheme) === 'dark' ? 'dark' : 'light';
  const { locale, labels, theme, mediaOrigins } = props;
  const translation = useTranslation(locale);
  const flags = {
    math: props.math !== 'off',
    feedback: !!props.feedback,
    showSteps: !!props.showSteps,
    canCopy: !!props.onCopy,
    canAttach: !!props.onPickFiles,
  };
  return useMemo(
    () => ({
      ...flags,
      conversation,
      commands,
      labels: { ...defaultLabels, ...translation, ...defined(labels ?? {}), locale: canonicalLocale(locale) },
      theme: { ...THEMES[scheme], ...defined(theme ?? {}) },
      mayLoad: mediaPolicy(mediaOrigins),
    }),
    [commands, scheme, mediaOrigins, locale, translation, JSON.stringify([labels, theme, flags])],
  );
}
