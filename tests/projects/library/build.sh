# The library's author
javac -cp fermata.jar -processorpath fermata-compiler.jar -d lib-classes lib/numbers/Numbers.java
jar --create --file numbers.jar -C lib-classes .

# Its user
javac -Xlint:all -Werror -cp fermata.jar:numbers.jar -d app-classes app/App.java
java -cp fermata.jar:numbers.jar:app-classes App
