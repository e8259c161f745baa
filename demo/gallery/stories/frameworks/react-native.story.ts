import type { AppStory } from '../../story.js';

export default {
  title: 'React Native',
  about:
    'The ready-made chat of native views, drawn here by react-native-web. Send any message.',
  order: 15,
  page: 'demo/react-native/index.html',
} satisfies AppStory;
