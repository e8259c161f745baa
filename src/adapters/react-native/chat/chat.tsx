import { type ReactElement, useEffect, useRef, useState } from 'react';
import { KeyboardAvoidingView, StyleSheet, View } from 'react-native';
import { announcementOf } from '../../../display/announcement.js';
import { useLatest } from '../../react/use-registration.js';
import { Dock } from './composer/dock.js';
import { ChatContext, type ChatContextValue } from './context.js';
import type { CopilotChatProps } from './props.js';
import { Transcript } from './transcript/transcript.js';
import { useChatContext } from './use-chat-context.js';

const styles = StyleSheet.create({ fill: { flex: 1 } });

/** Passes the conversation's errors to the notices and the host, and its status to screen readers. */
function useConversationEvents(chat: ChatContextValue, onError: CopilotChatProps['onError']): void {
  const { conversation, commands } = chat;
  const latest = useLatest({ labels: chat.labels, onError });
  useEffect(() => {
    let before = conversation.status;
    const subscriptions = [
      conversation.on('error', (problem) => {
        commands.notices.addProblem(problem, conversation.failure, latest.current.labels);
        latest.current.onError?.(problem);
      }),
      conversation.on('thread', () => {
        before = conversation.status;
        commands.notices.clear();
      }),
      conversation.on('status', (status) => {
        const label = announcementOf(before, status, !!conversation.failure);
        before = status;
        if (label) commands.announce(latest.current.labels[label]);
      }),
    ];
    return () => subscriptions.forEach((unsubscribe) => unsubscribe());
  }, [conversation, commands]);
}

/** A whole chat of native views, for the provider's conversation. It fills its parent. */
export function CopilotChat(props: CopilotChatProps): ReactElement {
  const chat = useChatContext(props);
  useConversationEvents(chat, props.onError);

  // KeyboardAvoidingView knows only its place in its parent, so it has to be told about a header above the chat.
  const frame = useRef<View>(null);
  const [top, setTop] = useState(0);
  const measureTop = (): void => frame.current?.measureInWindow((_x, y) => setTop(y));

  return (
    <ChatContext.Provider value={chat}>
      <View
        ref={frame}
        onLayout={measureTop}
        style={[styles.fill, { backgroundColor: chat.theme.background }]}
      >
        <KeyboardAvoidingView
          behavior="padding"
          keyboardVerticalOffset={props.keyboardVerticalOffset ?? top}
          style={styles.fill}
        >
          <Transcript empty={props.empty} />
          <Dock />
        </KeyboardAvoidingView>
      </View>
    </ChatContext.Provider>
  );
}
