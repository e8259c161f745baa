// The ready-made chat of `./react-native/chat`. Its suites share one bundle, which takes longer than any of them.
import './native-cards-suite.js';
import './native-cost-suite.js';
import './native-markdown-suite.js';
import './native-messages-suite.js';
