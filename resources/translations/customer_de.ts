<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de_DE">
<context>
    <name>CustomerSurface</name>
    <message>
        <source>Clear</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Done</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Fertig</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>I agree</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Ich stimme zu</translation>
    </message>
    <message>
        <source>I do not agree</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Ich stimme nicht zu</translation>
    </message>
    <message>
        <source>Sign above the line</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Über der Linie unterschreiben</translation>
    </message>
    <message>
        <source>Signature pad</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Unterschriftenfeld</translation>
    </message>
    <message>
        <source>May we keep your signature?</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Dürfen wir Ihre Unterschrift speichern?</translation>
    </message>
    <message>
        <source>We would like to record your signature: its shape, and the speed and pressure of your pen. This is biometric data.

We store it encrypted, and use it only to check that it is you who signs. Signatures from later visits may be added to it.

You may ask for a copy, or have it erased, at any time.</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Wir möchten Ihre Unterschrift aufzeichnen: ihre Form sowie Geschwindigkeit und Druck Ihres Stifts. Das sind biometrische Daten.

Wir speichern sie verschlüsselt und verwenden sie nur, um zu prüfen, ob Sie selbst unterschreiben. Unterschriften von späteren Besuchen können hinzugefügt werden.

Sie können jederzeit eine Kopie oder die Löschung verlangen.</translation>
    </message>
    <message>
        <source>Welcome</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Willkommen</translation>
    </message>
    <message>
        <source>One moment, please</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Einen Moment, bitte</translation>
    </message>
    <message>
        <source>Thank you</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Vielen Dank</translation>
    </message>
    <message>
        <source>Please sign as you usually do</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Bitte unterschreiben Sie wie gewohnt</translation>
    </message>
    <message>
        <source>Please sign once more</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Bitte unterschreiben Sie noch einmal</translation>
    </message>
    <message>
        <source>Signature %1 of %2</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Unterschrift %1 von %2</translation>
    </message>
    <message>
        <source>Device check</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Geräteprüfung</translation>
    </message>
    <message>
        <source>Please write your whole signature</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Bitte unterschreiben Sie vollständig</translation>
    </message>
</context>
</TS>
