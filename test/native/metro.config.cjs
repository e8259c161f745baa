// React Native's defaults, as a new app has them.
module.exports = require('@react-native/metro-config').getDefaultConfig(__dirname);
