javac -cp fermata.jar -processorpath fermata-compiler.jar -d out Hello.java
java -cp fermata.jar:out Hello
