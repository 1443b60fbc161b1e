/* global runRichards */
for (let i = 0; i < 100; i++) runRichards();
