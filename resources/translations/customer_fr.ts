<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="fr_FR">
<context>
    <name>CustomerSurface</name>
    <message>
        <source>Clear</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Effacer</translation>
    </message>
    <message>
        <source>Done</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Terminé</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Annuler</translation>
    </message>
    <message>
        <source>I agree</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>J’accepte</translation>
    </message>
    <message>
        <source>I do not agree</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Je refuse</translation>
    </message>
    <message>
        <source>Sign above the line</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Signez au-dessus de la ligne</translation>
    </message>
    <message>
        <source>Signature pad</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Zone de signature</translation>
    </message>
    <message>
        <source>May we keep your signature?</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Pouvons-nous conserver votre signature ?</translation>
    </message>
    <message>
        <source>We would like to record your signature: its shape, and the speed and pressure of your pen. This is biometric data.

We store it encrypted, and use it only to check that it is you who signs. Signatures from later visits may be added to it.

You may ask for a copy, or have it erased, at any time.</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Nous souhaitons enregistrer votre signature : sa forme, ainsi que la vitesse et la pression du stylet. Il s’agit de données biométriques.

Nous les conservons chiffrées et ne les utilisons que pour vérifier que c’est bien vous qui signez. Des signatures de visites ultérieures pourront y être ajoutées.

Vous pouvez à tout moment en demander une copie ou l’effacement.</translation>
    </message>
    <message>
        <source>Welcome</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Bienvenue</translation>
    </message>
    <message>
        <source>One moment, please</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Un instant, s’il vous plaît</translation>
    </message>
    <message>
        <source>Thank you</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Merci</translation>
    </message>
    <message>
        <source>Please sign as you usually do</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Veuillez signer comme d’habitude</translation>
    </message>
    <message>
        <source>Please sign once more</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Veuillez signer une nouvelle fois</translation>
    </message>
    <message>
        <source>Signature %1 of %2</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Signature %1 sur %2</translation>
    </message>
    <message>
        <source>Device check</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Test de l’appareil</translation>
    </message>
    <message>
        <source>Please write your whole signature</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Veuillez écrire votre signature en entier</translation>
    </message>
</context>
</TS>
