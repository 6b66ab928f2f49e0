java -javaagent:fermata-compiler.jar -cp fermata.jar Hello.java
