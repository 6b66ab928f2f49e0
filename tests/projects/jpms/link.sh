javac -p fermata.jar -processorpath fermata-compiler.jar -d mods/app src/module-info.java src/app/Main.java
jlink -p fermata.jar:mods --add-modules app --output image
image/bin/java -m app/app.Main
