javac -cp fermata.jar -d plain Hello.java
java -jar fermata-compiler.jar compile plain --output compiled
java -cp fermata.jar:compiled Hello
