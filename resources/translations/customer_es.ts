<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="es_ES">
<context>
    <name>CustomerSurface</name>
    <message>
        <source>Clear</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Borrar</translation>
    </message>
    <message>
        <source>Done</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Listo</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Cancelar</translation>
    </message>
    <message>
        <source>I agree</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Acepto</translation>
    </message>
    <message>
        <source>I do not agree</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>No acepto</translation>
    </message>
    <message>
        <source>Sign above the line</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Firme sobre la línea</translation>
    </message>
    <message>
        <source>Signature pad</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Área de firma</translation>
    </message>
    <message>
        <source>May we keep your signature?</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>¿Podemos guardar su firma?</translation>
    </message>
    <message>
        <source>We would like to record your signature: its shape, and the speed and pressure of your pen. This is biometric data.

We store it encrypted, and use it only to check that it is you who signs. Signatures from later visits may be added to it.

You may ask for a copy, or have it erased, at any time.</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Nos gustaría registrar su firma: su forma, y la velocidad y la presión del lápiz. Se trata de datos biométricos.

Los guardamos cifrados y solo los usamos para comprobar que es usted quien firma. Podrán añadirse firmas de visitas posteriores.

Puede solicitar una copia o su supresión en cualquier momento.</translation>
    </message>
    <message>
        <source>Welcome</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Le damos la bienvenida</translation>
    </message>
    <message>
        <source>One moment, please</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Un momento, por favor</translation>
    </message>
    <message>
        <source>Thank you</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Gracias</translation>
    </message>
    <message>
        <source>Please sign as you usually do</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Firme como lo hace habitualmente</translation>
    </message>
    <message>
        <source>Please sign once more</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Firme una vez más, por favor</translation>
    </message>
    <message>
        <source>Signature %1 of %2</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Firma %1 de %2</translation>
    </message>
    <message>
        <source>Device check</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Prueba del dispositivo</translation>
    </message>
    <message>
        <source>Please write your whole signature</source>
        <translatorcomment>Model-made; no native speaker has checked it.</translatorcomment>
        <translation>Escriba su firma completa, por favor</translation>
    </message>
</context>
</TS>
